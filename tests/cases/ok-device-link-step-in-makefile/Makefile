OBJECTS = main.o step.o

app: $(OBJECTS) device.o
	$(CXX) $^ -o $@ -L$(CUDA)/lib64 -lcudart_static -ldl -lrt -lpthread

%.o: %.cu
	nvcc -dc $< -o $@

%.o: %.cpp
	g++ -I$(CUDA)/include -c $< -o $@

device.o: step.o
	nvcc -dlink $^ -o $@
