#pragma once
static __constant__ float gain;
float run();
