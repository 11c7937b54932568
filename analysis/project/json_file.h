#pragma once
#include "base/error.h"

#include "base/text.h"
#include <cjson/cJSON.h>

/* The caller deletes the result. On NULL, the error gives the line and column where the JSON breaks. */
cJSON *json_file_read(const char *path, const Text *edited, Error *error); /* `edited` may be NULL */
