/* Which libclang this process has really loaded. */
#pragma once
#include "base/hash.h"

Hash libclang_identity(void); /* of its version and its build, and LLVM's */
/* Lines on stdout: the version, the identity in hexadecimal, and then the path of each library. */
void print_identity(void);
