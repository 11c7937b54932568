#pragma once

struct Options { // expect: odr-mismatch
#ifdef TRACING
    long trace = 0;
#endif
    float gain = 1.0f;
};

void run(const Options &options, float *out);
