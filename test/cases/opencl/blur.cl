__kernel void blur(int width, __global const REAL *in, __global REAL *out, __local REAL *tile) {
  const int x = get_global_id(0), y = get_global_id(1);
  tile[get_local_id(0)] = in[y * width + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[y * width + x] = WEIGHT * tile[get_local_id(0)];
}
