//! An interpreter that asks a stand-in. The engine's tests use it too.

use rowcall_core::Secrets;
use rowcall_interpreter::Interpreter;
use rowcall_model::{Connection, Model, Provider};

use crate::stand_in::StandIn;

pub fn interpreter(server: &StandIn, notes: &str) -> Interpreter {
    let connection = Connection {
        provider: Provider::Compatible,
        url: server.url.parse().ok(),
        model: "stand-in".into(),
        reasoning: None,
        key: None,
        token_budget: None,
        deadline_seconds: None,
        sends_screenshots: true,
    };
    Interpreter { model: Model::new(connection, &Secrets::default(), &[]), notes: notes.into() }
}
