#pragma once
#include "analysis/project/build/python/values.h"

void python_run(Python *python, const char *text); /* fills `python->extensions` */
