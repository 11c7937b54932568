namespace tuning {
__constant__ float gain;
}

extern "C" __global__ void step(float *out) { *out = tuning::gain; }
