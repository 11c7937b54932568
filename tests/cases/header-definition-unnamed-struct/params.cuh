#pragma once

__constant__ struct { float gain; } params; // expect: header-definition

void run(float *out);
