//! `rowcall serve` and `rowcall demo`.

use rowcall_app::{App, GoogleEndpoints};
use rowcall_core::{Language, say};
use rowcall_server::Server;

use crate::Exit;
use crate::arguments::Serve;
use crate::problem::Problem;
use crate::terminal::{self, Interrupts};

pub async fn studio(options: Serve, language: Language) -> Result<Exit, Problem> {
    let (app, server) = start(&options).await?;
    Ok(serve(app, server, &options, language).await)
}

pub async fn demo(options: Serve, language: Language) -> Result<Exit, Problem> {
    let (app, server) = start(&options).await?;
    server.open_demo().await?;
    Ok(serve(app, server, &options, language).await)
}

async fn start(options: &Serve) -> Result<(App, Server), Problem> {
    let app =
        App::open(options.host.folder.data_dir.clone(), options.host.machine(GoogleEndpoints::default())?).await?;
    Ok((app.clone(), Server::start(app, (options.listen, options.port).into(), options.token.as_deref()).await?))
}

async fn serve(app: App, server: Server, options: &Serve, language: Language) -> Exit {
    let mut interrupts = Interrupts::catch();
    let url = server.url();
    terminal::print(&say!(
        language,
        "Rowcall 스튜디오: {url} (Ctrl-C로 종료)",
        "The Rowcall studio is at {url} (Ctrl-C quits)"
    ));
    options.host.fleet.print_join_line(&app, language).await.ok();
    if !options.no_open {
        // With no desktop there is nothing to open, and the address is printed above.
        let _ =
            open::that_detached(options.token.as_ref().map_or(url.clone(), |token| format!("{url}/?token={token}")));
    }
    tokio::spawn(server.serve());
    interrupts.next().await;
    tokio::select! {
        () = app.shut_down() => {}
        () = interrupts.next() => {}
    }
    Exit::Passed
}
