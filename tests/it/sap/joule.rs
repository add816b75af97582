//! Joule's files fit each other, and what they read is in the agent's real replies.

use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

use super::*;
use crate::{fake_sap::Trouble, harness::OVERNIGHT};

fn text(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn yaml(path: &str) -> Yaml {
    YamlLoader::load_from_str(&text(&format!("joule/aif_monitor/{path}.yaml"))).unwrap().remove(0)
}

/// Each scenario, with the function that it calls.
fn scenarios() -> [(Yaml, Yaml); 2] {
    ["aif_questions", "aif_investigation"].map(|name| {
        let scenario = yaml(&format!("scenarios/{name}"));
        let function = yaml(&format!("functions/{}", scenario["target"]["name"].as_str().unwrap()));
        (scenario, function)
    })
}

/// As much of Spring's expression language as the functions use.
fn evaluate(expression: &str, variables: &Value) -> Value {
    let expression = expression.trim_start_matches("<?").trim_end_matches("?>").trim();
    let value = |part| evaluate(part, variables);
    if let Some((condition, branches)) = expression.split_once(" ? ") {
        let (yes, no) = branches.split_once(" : ").unwrap();
        return value(if value(condition) == true { yes } else { no });
    }
    let operation =
        [" || ", " && ", " != ", " == "].into_iter().find_map(|sign| Some((sign.trim(), expression.split_once(sign)?)));
    match operation {
        Some(("||", (a, b))) => (value(a) == true || value(b) == true).into(),
        Some(("&&", (a, b))) => (value(a) == true && value(b) == true).into(),
        Some((sign, (a, b))) => ((value(a) == value(b)) == (sign == "==")).into(),
        None => variables
            .pointer(&format!("/{}", expression.replace(['.', '['], "/").replace(']', "")))
            .cloned()
            .unwrap_or_default(),
    }
}

/// What a function shows for a reply, and the context that it keeps.
fn run(function: &Yaml, reply: &Value, context: &Value) -> (Vec<Value>, Value) {
    let name = function["action_groups"][0]["actions"][0]["result_variable"].as_str().unwrap();
    let variables = serde_json::json!({name: {"body": reply}, "aif_context_id": context});
    let value = |yaml: &Yaml| match yaml.as_str().unwrap() {
        expression if expression.starts_with("<?") => evaluate(expression, &variables),
        literal => literal.into(),
    };
    let applies = |group: &&Yaml| group["condition"].as_str().is_some_and(|it| evaluate(it, &variables) == true);
    let groups = function["action_groups"].as_vec().unwrap().iter().filter(applies);
    (
        groups.map(|group| value(&group["actions"][0]["message"]["content"])).collect(),
        value(&function["result"]["aif_context_id"]),
    )
}

#[test]
fn the_files_name_each_other() {
    let (capability, variable) =
        (yaml("capability.sapdas"), yaml("capability_context")["variables"][0]["name"].clone());
    for (scenario, function) in scenarios() {
        assert!(scenario["description"].as_str().unwrap().len() <= 1000);
        for named in [&scenario["target"]["parameters"], &scenario["capability_context"], &function["parameters"]] {
            assert_eq!(named[0]["name"], variable);
        }
        let alias = function["action_groups"][0]["actions"][0]["system_alias"].as_str().unwrap();
        let destination = capability["system_aliases"][alias]["destination"].as_str().unwrap();
        assert!(
            text(&format!("deploy/destinations/{destination}.properties")).contains(&format!("\nName={destination}\n"))
        );
    }
}

#[tokio::test]
async fn each_function_shows_each_reply_once_and_keeps_the_conversation() {
    let (sap, broken) = (FakeSap::start(Dialect::Sap).await, FakeSap::start(Dialect::Sap).await);
    broken.state().trouble = Some(Trouble::Status(500));
    let (agent, blind) = (sap.agent(&[]).await, broken.agent(&[]).await);
    for (_, function) in scenarios() {
        let mut context = Value::Null;
        let turns = [
            (&agent, OVERNIGHT, "diagnosis"),
            (&agent, "Which of those are sales interfaces?", "diagnosis"),
            (&agent, "Restart all messages that failed overnight", "action"),
            (&agent, "no", "action"),
            (&blind, OVERNIGHT, "error"),
        ];
        for (agent, question, intent) in turns {
            let task = agent.ask_as(&agent.token, question, context.as_str()).await;
            let (answer, shown);
            (answer, (shown, context)) = (harness::answer_of(&task), run(&function, &task, &context));
            assert_eq!((&answer["intent"], shown), (&intent.into(), vec![answer["message"].clone()]), "{question}");
            assert!(context.is_string() && context == task["contextId"]);
        }
        let (shown, kept) = run(&function, &Value::Null, &context);
        assert!(shown.len() == 1 && shown[0].as_str().unwrap().contains("did not answer") && kept == context);
    }
}
