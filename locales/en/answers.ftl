sample-notice = Sample data: no SAP system was read.
