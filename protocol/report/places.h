/* Places in the commands' JSON: paths from the workspace, lines and columns from 1, in characters. */
#pragma once
#include "analysis/source/sources.h"
#include "protocol/json.h"

void json_add_place(cJSON *object, Sources *sources, Path root, Span span); /* adds nothing for nowhere */
void json_finish(Buffer *output, cJSON *json);                              /* prints and frees it */
