/* Decides whether a unit needs the device pass, which costs as much again as the host pass. It does not if
 * all that depends on __CUDA_ARCH__ lies inside function bodies and names only scalar locals and library
 * code. */
#pragma once
#include "analysis/extract/index/names.h"

typedef struct {
  bool is_needed;
  bool must_be_real;   /* defining __CUDA_ARCH__ in a host pass would not do */
  Spans inert_regions; /* if it is not needed, what depends on __CUDA_ARCH__ */
} DevicePass;

DevicePass device_pass_for(const Names *names);
