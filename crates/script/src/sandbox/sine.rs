//! `math.sin` and `math.cos` as plain C functions.
#![expect(unsafe_code, reason = "a hot kernel, measured by the `plasma` benchmark")]

use std::ffi::c_int;

use mlua::{Function, Lua, Result, ffi, lua_State};

/// A plasma calls them millions of times a second, and `mlua`'s safe
/// callbacks take longer than the sine does.
pub(super) fn sine_and_cosine(lua: &Lua) -> Result<[Function; 2]> {
    unsafe extern "C-unwind" fn kernel<const IS_SINE: bool>(state: *mut lua_State) -> c_int {
        // SAFETY: Lua passes a valid state with room for a result. A bad argument jumps out of
        // this frame, which owns nothing.
        unsafe {
            let angle = ffi::luaL_checknumber(state, 1);
            ffi::lua_pushnumber(state, if IS_SINE { libm::sin(angle) } else { libm::cos(angle) });
        }
        1
    }
    // SAFETY: both keep to the protocol of a Lua C function.
    unsafe { Ok([lua.create_c_function(kernel::<true>)?, lua.create_c_function(kernel::<false>)?]) }
}
