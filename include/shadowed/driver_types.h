// The workspace has a header of this name, and clang's wrapper must still get the toolkit's.
#ifdef __CUDALENS_IN_WRAPPER__
#include <crt/../driver_types.h>
#else
#include_next "driver_types.h"
#endif
