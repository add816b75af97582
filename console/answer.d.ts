// What the console reads of the agent's API. src/domain/ is the original.

export type Language = "en" | "de";
export type Period = { from?: string; to?: string };

export interface Query {
  intent: string;
  language?: Language;
  period?: Period;
  interfaces?: string[];
  statuses?: string;
  causes?: string[];
  text?: string;
  messageGuids?: string[];
  offset?: number;
  limit?: number;
  byHour?: boolean;
  action?: "restart" | "cancel";
  causeFixed?: boolean;
  format?: "csv" | "xlsx" | "html";
}

export type Part = { text: string } | { data: Query | { decision: { proposalId: string; approved: boolean } } };
export type FilePart = { raw: string; filename: string; mediaType: string };
export type Progress = { text: string; done?: number; total?: number };

export interface Answer<Data = unknown> {
  message: string;
  intent: string;
  data: Data;
  scope: Period;
  complete: boolean;
  gaps?: string[];
  asOf: string;
  suggestions: string[];
  language: Language;
  sample?: boolean;
  nextOffset?: number;
}

export type InterfaceKey = { namespace: string; interfaceName: string; interfaceVersion: string };
export type HourCount = { hour: string; failed: number };
export type FailedInterface = InterfaceKey & { failed: number; owner?: string; byHour?: HourCount[] };

export interface Advice {
  msgId: string;
  msgNo: string;
  messageText: string;
  rootCause: string;
  resolutionSteps: string[];
  transactions: string[];
  grounded: boolean;
  sourceText: string;
  restartSafe: "yes" | "after_fix" | "check_first" | "no" | "unknown";
  modelSuggestion?: string;
}

export interface Cause extends Advice {
  count: number;
  interfaces: string[];
  values: string[];
  firstSeen: string;
  lastSeen: string;
  owners?: string[];
}

export interface Message extends InterfaceKey {
  messageGuid: string;
  status: string;
  processDate: string;
  logMessage: string;
  cause?: string;
  keys: Record<string, string>;
}

export interface Finding {
  kind: string;
  summary: string;
  nextStep: string;
  evidence: { count: number; interfaces: InterfaceKey[]; cause: string | null; messageGuids: string[] };
  opinions?: { specialist: string; text: string }[];
}

export interface ActionReport {
  action: "restart" | "cancel";
  state: "proposed" | "done" | "declined" | "refused";
  proposalId?: string;
  messages: (InterfaceKey & { messageGuid: string; restartSafe?: Advice["restartSafe"] })[];
}

export type Tally = Record<"total" | "success" | "warnings" | "errors" | "aborted" | "inProcess" | "canceled", number>;

/** An answer's `data`, by intent. */
export interface Data {
  diagnosis: { failed: number; undiagnosed: number; interfaces: FailedInterface[]; causes: Cause[] };
  investigation: { findings: Finding[]; steps: { why: string; outcome: string; complete: boolean }[] };
  worklist: { count: number; messages: Message[] };
  statistics: { interfaces: Tally[] };
  interface_list: { interfaces: (InterfaceKey & { about: string; area: string; owner?: string })[] };
  message_detail: Message & { logEntries: { msgType: string; msgId: string; msgNo: string; text: string }[] };
  payload: { fields: { path: string; value: string }[]; keyFieldsOnly: boolean };
  resolution: { errors: Advice[]; summary: string; owners?: string[] };
}

/** A query that is under way, answered or failed. */
export type Reading<Data = unknown> = { progress?: Progress; answer?: Answer<Data>; problem?: Error };

/** Asks within the filters of the view's URL. */
export type Read = <Intent extends keyof Data>(intent: Intent, more?: Partial<Query>) => Reading<Data[Intent]>;
