#pragma once
#include "base/error.h"

#include <cjson/cJSON.h>

/* The caller deletes the result. On NULL, the error gives the line and column where the JSON breaks. */
cJSON *json_file_read(const char *path, Error *error);
