app: main.o gain.o
	nvcc -dlink main.o -o main_link.o
	nvcc -dlink gain.o -o gain_link.o
	g++ $^ main_link.o gain_link.o -o $@ -L$(CUDA)/lib64 -lcudart_static -ldl -lrt -lpthread

.SUFFIXES: .cu
.cu.o:
	nvcc -dc $<
