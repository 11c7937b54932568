from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="photons",
    ext_modules=[
        CUDAExtension(
            "photons",
            ["src/main.cu"],
            define_macros=[("SAVE_PATHS", None)],
            extra_compile_args={"nvcc": ["-O3", "-DMEDIA=4"]},
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
