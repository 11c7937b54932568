/* libuv's header brings along all of Windows' names. These are ours. */
#pragma once
#pragma GCC system_header
#define TokenType WindowsTokenType
#include_next <uv.h>
#undef TokenType
#undef SEVERITY_ERROR
#undef near
#undef far
