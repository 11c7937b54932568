#pragma once
#include "lane.h"
int version();
