#pragma once
struct Trainer {
    void setup(int features);
    void backward(float error);
    float gradient(int feature) const;
    int n = 0;
    float *grad = nullptr;
};
