/* The headers that a host compiler finds by itself: the system's, or those that a bundle brings along. */
#pragma once
#include "analysis/project/unit.h"

/* The bundle's C and C++ headers; NULL if there are none, or the system has some that are as new. */
Path bundled_headers(void);
Paths installed_include_folders(void); /* in the order of the search */
uint32_t installed_gcc_version(void);  /* of the C++ headers in use, as 12 */
