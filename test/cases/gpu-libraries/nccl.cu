// run: --
// needs: cuda
#include <nccl.h>
void f(float *own, float *sum, ncclComm_t all, cudaStream_t stream) {
  // expect: in=4000 out=4000
  ncclAllReduce(own, sum, 1000, ncclFloat, ncclSum, all, stream);
}
