#pragma once
__constant__ int gain; // expect: header-definition
void set_gain(int value);
