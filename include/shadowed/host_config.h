// The workspace has a header of this name, and clang's wrapper must still get the toolkit's.
#ifdef __CUDALENS_IN_WRAPPER__
#include <crt/../host_config.h>
#else
#include_next "host_config.h"
#endif
