//! The few places where Lua's C interface is used directly.
#![expect(unsafe_code, reason = "each function says why")]

use std::ffi::c_int;
use std::ptr;

use mlua::{Function, Lua, Result, Thread, ffi, lua_State};

/// `math.sin` and `math.cos`. A plasma calls them millions of times a second, and `mlua`'s safe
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

/// Makes the running coroutine raise an error at each instruction from now on.
///
/// An error from one of `mlua`'s hooks will not do. It empties the interrupted function's stack
/// while still in the hook, which runs `__close` handlers with no hook to stop them.
pub(super) fn fail_every_instruction(lua: &Lua) {
    unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
        // SAFETY: a hook has room on the stack and may raise an error; this frame owns nothing.
        unsafe {
            ffi::lua_pushnil(state);
            ffi::lua_error(state);
        }
    }
    let thread = lua.current_thread();
    // SAFETY: `thread` keeps its state alive, and Lua lets its hook be set at any time.
    unsafe { ffi::lua_sethook(thread.state(), Some(hook), ffi::LUA_MASKCOUNT, 1) }
}

/// Where a failed thread was. `mlua` can only look at the stack of the running one.
pub(crate) fn traceback(lua: &Lua, thread: &Thread) -> String {
    _ = lua.set_memory_limit(0);
    // SAFETY: `thread` keeps its state alive, and `exec_raw` protects the call and takes the one
    // string that it pushes.
    let text = unsafe {
        lua.exec_raw((), |state| ffi::luaL_traceback(state, thread.state(), ptr::null(), 0))
    };
    text.unwrap_or_default()
}
