//! Why there can be no window, and what to do about it.

const WITHOUT_A_WINDOW: &str = if cfg!(target_family = "wasm") {
    "Another browser may work, or the installed program."
} else {
    "`rasterbox render SCENE -o picture.png` needs neither a display nor a GPU."
};

const DISPLAY_ADVICE: &str = if cfg!(target_os = "linux") {
    "A window needs a Wayland or X11 session. For X11 on Debian and Ubuntu, install \
     libxkbcommon-x11-0, libxcursor1 and libxi6; xvfb stands in for a screen."
} else {
    "A window needs a desktop session."
};

const GPU_ADVICE: &str = if cfg!(target_os = "linux") {
    "A window needs a Vulkan driver. On Debian and Ubuntu, install mesa-vulkan-drivers, which \
     also works without a graphics card."
} else {
    "Install or update the graphics driver."
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot open a window: {0}\n{DISPLAY_ADVICE}\n{WITHOUT_A_WINDOW}")]
    Display(String),
    #[error("no GPU adapter can draw the window: {0}\n{GPU_ADVICE}\n{WITHOUT_A_WINDOW}")]
    Gpu(String),
    #[error(transparent)]
    Scene(#[from] scene::Error),
}

impl Error {
    /// winit starts some messages with the place in its own source, which tells a user nothing.
    pub(crate) fn display(cause: impl ToString) -> Self {
        let cause = cause.to_string();
        let told = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        Error::Display(told.map_or(&*cause, |(_, told)| told).to_owned())
    }

    pub(crate) fn gpu(cause: impl ToString) -> Self {
        Error::Gpu(cause.to_string())
    }
}
