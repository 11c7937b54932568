// The workspace has a header of this name, and clang's wrapper must still get the toolkit's.
#ifdef __CUDALENS_IN_WRAPPER__
#include <crt/../cuda.h>
#else
#include_next "cuda.h"
#endif
