#pragma once

namespace fx {
extern __constant__ float taps[4]; // expect: undefined-symbol
} // namespace fx
