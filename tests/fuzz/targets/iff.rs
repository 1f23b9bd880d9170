//! Any IFF file is refused or gives as many pixels as it says.
#![no_main]

use picture::Picture;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"FORM")
        && let Ok(picture) = Picture::decode(bytes)
    {
        assert_eq!(picture.to_rgb().len(), picture.width() * picture.height());
    }
});
