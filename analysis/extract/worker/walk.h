/* Walks the workspace's declarations, and every body that they hold or use. */
#pragma once
#include "analysis/extract/declarations/collector.h"

void extract_declarations(Collector *collector);
