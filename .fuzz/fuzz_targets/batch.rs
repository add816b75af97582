//! SAP's batch replies and metadata.
#![no_main]

use aif_agent::source::odata::{batch, metadata::Service};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = batch::parse("multipart/mixed; boundary=b", &bytes::Bytes::copy_from_slice(bytes));
    let _ = Service::parse(bytes);
});
