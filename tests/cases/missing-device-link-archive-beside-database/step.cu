__global__ void step(float *out) { *out += 1.0f; } // expect: missing-device-link

void run(float *out) { step<<<1, 1>>>(out); }
