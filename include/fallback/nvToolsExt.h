// Later toolkits have this only in a folder of its own.
#include <nvtx3/nvToolsExt.h>
