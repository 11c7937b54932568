#pragma once

struct Params {
    int cells;
    float dt;
    double end_time;
    float3 gravity;
};

// Set once, before the first step.
__constant__ Params params;

// The stencil: left, centre, right, and the heat source.
extern __constant__ float weights[4];
