/* The workspace's code sees the macros of its real compiler. System headers must go on seeing clang's, so the
 * workspace's uses are respelled to other names: __GNUC__ becomes $_GNUC__. */
#pragma once
#include "analysis/extract/dialect/respell.h"

bool respell_compiler_tests(Respelling *respelling, Paths files); /* true if it changed any file */
