/* A folder that lasts as long as this process. */
#pragma once
#include "base/path.h"

/* NULL if there is no room. Removes those that were left by processes which were killed. */
Path temporary_folder_create(void);
void temporary_folder_remove(Path folder);
