#include "api.h"
int version() { return 1; }
