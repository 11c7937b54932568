// In place of clang's, which implements every texture operation and takes a third of the prelude's time to parse.
#pragma once
template <class... Arguments> __device__ void __nv_tex_surf_handler(const char *operation, Arguments... arguments);
