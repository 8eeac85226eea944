//! Clean-up that outlives the test process.

use std::{
    ffi::OsStr,
    io::Write,
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
};

/// A shell that runs a script when this value is dropped, or when the process dies in any way.
pub struct Janitor(Child);

impl Janitor {
    /// `shell` runs `sh`. The script gets `args` as `$1`, `$2` and so on.
    pub fn new(mut shell: Command, script: &str, args: &[&OsStr]) -> Self {
        shell.args(["-c", &format!("read dismissed && exit; {script}"), "janitor"]).args(args);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Self(shell.process_group(0).spawn().unwrap())
    }

    /// Kills the process `pid`. Dismiss it as soon as that has been waited for.
    pub fn for_process(pid: u32) -> Self {
        Self::new(Command::new("sh"), r#"kill -9 "$1""#, &[pid.to_string().as_ref()])
    }

    /// Ends the shell without running the script.
    pub fn dismiss(mut self) {
        writeln!(self.0.stdin.as_mut().unwrap()).unwrap();
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        // This closes the shell's input first.
        self.0.wait().ok();
    }
}
