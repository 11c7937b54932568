CXXFLAGS = -DTRACING -I$(CUDA)/include

app: main.o step.o
	nvcc $^ -o $@

step.o: step.cu
	nvcc $(NVCCFLAGS) -c $<
