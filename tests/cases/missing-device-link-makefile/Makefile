OBJECTS = main.o step.o

app: $(OBJECTS)
	$(CXX) $^ -o $@ -L$(CUDA)/lib64 -lcudart_static -ldl -lrt -lpthread

%.o: %.cu
	nvcc -dc $< -o $@

%.o: %.cpp
	g++ -I$(CUDA)/include -c $< -o $@
