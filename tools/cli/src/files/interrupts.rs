//! Lets SIGINT and SIGTERM end the process only while it has no temporary file.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

static WRITERS: RwLock<()> = RwLock::new(());

/// Holds the signals back until the result is dropped.
pub fn postpone() -> RwLockReadGuard<'static, ()> {
    #[cfg(unix)]
    {
        static WATCH: std::sync::Once = std::sync::Once::new();
        WATCH.call_once(watch);
    }
    WRITERS.read().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])
        .expect("these signals can be caught");
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _no_writer = WRITERS.write();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}
