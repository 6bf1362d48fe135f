//! The command line's grammar. The doc comments are its help text.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use rowcall_app::{Error, GoogleEndpoints, Machine, SheetSource};
use rowcall_core::Language;
use url::Url;

use crate::model::Model;
use crate::outputs::Outputs;
use crate::{fleet, playbook, results, upkeep};

/// Runs the rows of a QA sheet in a real browser, and says pass, fail or needs review.
///
/// With no command, it opens the studio.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: Serve,
    /// The language that Rowcall speaks [default: the system's]
    #[arg(long, global = true, env = "ROWCALL_LANG", value_parser = ["ko", "en"], help_heading = None)]
    lang: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the studio
    Serve(Serve),
    /// Open the studio with a demo app and its sheets, ready to run
    Demo(Serve),
    /// Show a sheet's cases as they were read
    Import(Inspect),
    /// Show how each sentence of a sheet was understood, with no browser
    Check(Inspect),
    /// Run a sheet against an app
    #[command(
        after_help = "Exit codes: 0 all passed, 1 a case failed, 2 bad usage or input, 3 something is undecided."
    )]
    Run(Box<Run>),
    /// Work with a sheet's playbook: versions, the golden set, healing, trials, sign-off and stages
    Playbook(Box<playbook::Playbook>),
    /// Run cases for a fleet's host
    Worker(fleet::Worker),
    /// Write a run that is over to files
    Export(results::Export),
    /// Compare a run with the results that people recorded in its sheet
    Score(results::Score),
    /// Check an evidence bundle, and derive its verdicts again
    Verify(results::Verify),
    /// Check the browser, fonts, data folder and model
    Doctor(upkeep::Doctor),
    /// Write the whole data folder to one file
    Backup(upkeep::Backup),
    /// Make a data folder of such a file
    Restore(upkeep::Backup),
    /// Print the script that lets a shell complete rowcall's options
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Serve {
    /// The address to listen on. Any but loopback needs a token
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    pub listen: std::net::IpAddr,
    /// What everyone must give to get in: 20 or more letters, digits, - and _
    #[arg(long, env = "ROWCALL_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = 8686)]
    pub port: u16,
    /// Do not open the studio in your browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub host: Host,
}

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    pub sheet: Sheet,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub sheet: Sheet,
    /// The address of the app under test
    #[arg(long)]
    pub url: String,
    /// An account; the first is the default. Without :PASSWORD, it is read from ROWCALL_PASSWORD_<ROLE>
    #[arg(long, value_name = "ROLE=USER:PASSWORD", env = "ROWCALL_ACCOUNTS", hide_env_values = true)]
    #[arg(value_delimiter = '\n')]
    pub account: Vec<String>,
    /// The Base32 secret of an account's authenticator app
    #[arg(long, value_name = "ROLE=SECRET", env = "ROWCALL_TOTP", hide_env_values = true, value_delimiter = '\n')]
    pub totp: Vec<String>,
    /// The answer to the site's HTTP authentication challenge
    #[arg(long, value_name = "USER:PASSWORD", env = "ROWCALL_BASIC_AUTH", hide_env_values = true)]
    pub basic_auth: Option<String>,
    /// Another origin that may be given the passwords, such as a sign-in service's
    #[arg(long, value_name = "ORIGIN")]
    pub trust: Vec<String>,
    /// A value that steps may ask for by name
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// The browser's language, such as ko-KR [default: the sheet's]
    #[arg(long)]
    pub locale: Option<String>,
    /// Run only these cases: ids, or rows as 12 or Tab!12
    #[arg(long, value_name = "CASE,...", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Run hidden and struck rows too
    #[arg(long)]
    pub include_hidden: bool,
    /// Repeat each case that has a {{column}} of this CSV file or workbook, once for each of its rows
    #[arg(long, value_name = "ROWS")]
    pub each: Option<PathBuf>,
    /// In place of the sheet's cases, run this routine once for each data row
    #[arg(long, value_name = "NAME", conflicts_with = "only")]
    pub routine: Option<String>,
    /// The least time from the start of one data row to the start of the next
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    pub interval: f64,
    /// Carry on with the sheet's last run, which was stopped, blocked or cut short
    #[arg(long)]
    pub resume: bool,
    /// Use this exported playbook. It becomes the sheet's next version, if it passes the gate
    #[arg(long, value_name = "FILE")]
    pub playbook: Option<PathBuf>,
    /// Run once in each environment of this TOML file. Each output gets the environment's name
    #[arg(long, value_name = "FILE")]
    pub matrix: Option<PathBuf>,
    /// Leave out the stages before this one
    #[arg(long, value_name = "NAME", conflicts_with_all = ["only", "routine", "resume"])]
    pub from_stage: Option<String>,
    /// The rows are independent, so cases that write need not keep their order
    #[arg(long)]
    pub any_order: bool,
    /// Accept a certificate that no authority has signed
    #[arg(long)]
    pub accept_self_signed: bool,
    /// Compare with the results that people recorded in the sheet, and exit as `rowcall score` does
    #[arg(long)]
    pub score: bool,
    /// Post a summary to this Slack, Teams or plain webhook when the outcome changes
    #[arg(long, value_name = "URL", env = "ROWCALL_WEBHOOK", hide_env_values = true)]
    pub webhook: Option<String>,
    /// Write the run's recordings into this folder, to be judged again offline
    #[arg(long, value_name = "DIR")]
    pub traces: Option<PathBuf>,
    #[command(flatten)]
    pub host: Host,
    #[command(flatten)]
    pub outputs: Outputs,
}

#[derive(Args)]
pub struct Sheet {
    /// A workbook, a CSV file, or the link to a Google Sheet
    sheet: PathBuf,
    /// Of a Google Sheet, read only the tab that the link names
    #[arg(long)]
    linked_tab: bool,
    /// A service account's JSON key, for a private Google Sheet
    #[arg(long, value_name = "FILE", env = "ROWCALL_GOOGLE_KEY")]
    google_key: Option<PathBuf>,
    /// A stand-in for Google, for tests.
    #[arg(long, hide = true)]
    google_origin: Option<Url>,
}

#[derive(Args)]
pub struct DataFolder {
    /// Where projects, runs and evidence are kept [default: rowcall, in your system's data folder]
    #[arg(long, value_name = "DIR", env = "ROWCALL_DATA_DIR")]
    pub data_dir: Option<PathBuf>,
}

#[derive(Args)]
pub struct Host {
    #[command(flatten)]
    pub folder: DataFolder,
    #[command(flatten)]
    browsing: Browsing,
    /// How long a run waits for an app that has gone down [default: 60]
    #[arg(long, value_name = "SECONDS")]
    patience: Option<u16>,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    pub fleet: fleet::Hosting,
}

#[derive(Args)]
pub struct Browsing {
    /// Chrome, Edge or Chromium [default: one that is installed]
    #[arg(long, value_name = "PATH", env = "ROWCALL_BROWSER")]
    browser: Option<PathBuf>,
    /// Show the browser's window
    #[arg(long)]
    headed: bool,
    /// How many cases may run at once [default: by the number of cores]
    #[arg(long, value_name = "N")]
    lanes: Option<NonZero<u8>>,
    /// Declares the commands that routines may run [default: commands.toml, in the data folder]
    #[arg(long, value_name = "FILE", env = "ROWCALL_COMMANDS")]
    commands: Option<PathBuf>,
}

impl Arguments {
    /// Parses the command line, or exits with its usage.
    pub fn read() -> Self {
        let mut grammar = <Self as clap::CommandFactory>::command();
        let matches = grammar.get_matches_mut();
        // `rowcall --data-dir DIR run …` would otherwise give the folder to a studio that is not started.
        let typed = |argument: &&clap::Arg| {
            !argument.is_global_set()
                && argument.get_long().is_some()
                && matches.ids().any(|id| id == argument.get_id())
                && matches.value_source(argument.get_id().as_str()) == Some(clap::parser::ValueSource::CommandLine)
        };
        let misplaced = grammar.get_arguments().find(typed).and_then(clap::Arg::get_long).map(str::to_owned);
        if let (Some(option), Some(command)) = (misplaced, matches.subcommand_name()) {
            let message = format!("--{option} must come after '{command}'");
            grammar.error(clap::error::ErrorKind::ArgumentConflict, message).exit();
        }
        clap::FromArgMatches::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    pub fn language(&self) -> Language {
        let tag = self.lang.clone().or_else(sys_locale::get_locale).unwrap_or_default();
        if tag.split('-').next() == Some("ko") { Language::Ko } else { Language::En }
    }
}

impl Sheet {
    /// The file, unless the argument is a link.
    pub fn path(&self) -> Option<&Path> {
        let text = self.sheet.to_string_lossy();
        let is_link = ["http://", "https://", "docs.google.com/"].iter().any(|start| text.starts_with(start));
        (!is_link).then_some(&self.sheet)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.path().into_iter().chain(self.google_key.as_deref())
    }

    /// The studio's number for a sheet, unless a file has that name.
    pub fn number(&self) -> Option<i64> {
        self.sheet.to_str()?.parse().ok().filter(|_| !self.sheet.exists())
    }

    pub fn source(&self) -> Result<SheetSource, Error> {
        match self.path() {
            Some(path) => SheetSource::open(path),
            None => {
                Ok(SheetSource::Google { link: self.sheet.to_string_lossy().into(), linked_tab_only: self.linked_tab })
            }
        }
    }

    pub fn google_key(&self) -> Result<Option<String>, Error> {
        let read = |path: &PathBuf| {
            std::fs::read_to_string(path).map_err(|cause| Error::CannotRead { path: path.clone(), cause })
        };
        self.google_key.as_ref().map(read).transpose()
    }

    pub fn google(&self) -> GoogleEndpoints {
        self.google_origin.as_ref().map(GoogleEndpoints::at).unwrap_or_default()
    }
}

impl Host {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.fleet.files().chain(self.browsing.commands.as_deref())
    }

    pub fn machine(&self, google: GoogleEndpoints) -> Result<Machine, Error> {
        let patience = self.patience.map(|seconds| Duration::from_secs(seconds.into()));
        Ok(self.browsing.machine(Machine {
            google,
            model: self.model.choice()?,
            fleet: self.fleet.choice(),
            patience,
            ..Machine::default()
        }))
    }
}

impl Browsing {
    pub fn machine(&self, rest: Machine) -> Machine {
        let lanes = self.lanes.map(|lanes| lanes.get().into());
        Machine { browser: self.browser.clone(), headed: self.headed, lanes, commands: self.commands.clone(), ..rest }
    }
}
