// CUB and hipCUB, in the namespace OFFLOAD_CUB. Their calls return an OFFLOAD_CUB_ERROR.

#pragma clang system_header

#pragma clang force_cuda_host_device begin

namespace OFFLOAD_CUB {

struct NullType {};
template <class Key, class Value> struct KeyValuePair {
  Key key;
  Value value;
  KeyValuePair() = default;
  KeyValuePair(const Key &key, const Value &value) : key(key), value(value) {}
};
template <class T> struct DoubleBuffer {
  T *d_buffers[2] = {};
  int selector = 0;
  DoubleBuffer() = default;
  DoubleBuffer(T *current, T *alternate) : d_buffers{current, alternate} {}
  T *Current() { return d_buffers[selector]; }
  T *Alternate() { return d_buffers[selector ^ 1]; }
};
#define OFFLOAD_JOIN(Name, result)                                                                 \
  struct Name {                                                                                    \
    template <class T> T operator()(const T &a, const T &b) const { return result; }               \
  };
OFFLOAD_JOIN(Sum, a + b)
OFFLOAD_JOIN(Min, b < a ? b : a)
OFFLOAD_JOIN(Max, a < b ? b : a)
OFFLOAD_JOIN(ArgMin, b.value < a.value ? b : a)
OFFLOAD_JOIN(ArgMax, a.value < b.value ? b : a)
#undef OFFLOAD_JOIN

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

#define OFFLOAD_TOGETHER(Name)                                                                     \
  struct TempStorage {};                                                                           \
  Name();                                                                                          \
  Name(TempStorage &);
#define OFFLOAD_METHOD(Result, name) template <class... Arguments> Result name(Arguments &&...);
#define OFFLOAD_SCANS                                                                              \
  OFFLOAD_METHOD(void, InclusiveSum)                                                               \
  OFFLOAD_METHOD(void, ExclusiveSum)                                                               \
  OFFLOAD_METHOD(void, InclusiveScan) OFFLOAD_METHOD(void, ExclusiveScan)
template <class T, int... Shape> struct BlockReduce {
  OFFLOAD_TOGETHER(BlockReduce) OFFLOAD_METHOD(T, Sum) OFFLOAD_METHOD(T, Reduce)
};
template <class T, int... Shape> struct WarpReduce {
  OFFLOAD_TOGETHER(WarpReduce) OFFLOAD_METHOD(T, Sum) OFFLOAD_METHOD(T, Reduce)
};
template <class T, int... Shape> struct BlockScan {
  OFFLOAD_TOGETHER(BlockScan) OFFLOAD_SCANS
};
template <class T, int... Shape> struct WarpScan {
  OFFLOAD_TOGETHER(WarpScan) OFFLOAD_SCANS
};
template <class T, int... Shape> struct BlockLoad {
  OFFLOAD_TOGETHER(BlockLoad) OFFLOAD_METHOD(void, Load)
};
template <class T, int... Shape> struct BlockStore {
  OFFLOAD_TOGETHER(BlockStore) OFFLOAD_METHOD(void, Store)
};
template <class T, int... Shape> struct BlockExchange {
  OFFLOAD_TOGETHER(BlockExchange)
  OFFLOAD_METHOD(void, BlockedToStriped) OFFLOAD_METHOD(void, StripedToBlocked)
};
template <class Key, int Threads, int Items, class Value = NullType, int... Tuning>
struct BlockRadixSort {
  OFFLOAD_TOGETHER(BlockRadixSort)
  OFFLOAD_METHOD(void, Sort)
  OFFLOAD_METHOD(void, SortDescending)
  OFFLOAD_METHOD(void, SortBlockedToStriped) OFFLOAD_METHOD(void, SortDescendingBlockedToStriped)
};
#undef OFFLOAD_SCANS
#undef OFFLOAD_METHOD
#undef OFFLOAD_TOGETHER

#define OFFLOAD_CALL(name)                                                                         \
  template <class... Arguments> static OFFLOAD_CUB_ERROR name(void *, size_t &, Arguments...);
struct DeviceReduce {
  OFFLOAD_CALL(Sum)
  OFFLOAD_CALL(Reduce)
  OFFLOAD_CALL(Min)
  OFFLOAD_CALL(Max)
  OFFLOAD_CALL(ArgMin)
  OFFLOAD_CALL(ArgMax)
  OFFLOAD_CALL(ReduceByKey)
};
struct DeviceScan {
  OFFLOAD_CALL(InclusiveSum)
  OFFLOAD_CALL(ExclusiveSum)
  OFFLOAD_CALL(InclusiveScan)
  OFFLOAD_CALL(ExclusiveScan)
};
struct DeviceRadixSort {
  OFFLOAD_CALL(SortKeys)
  OFFLOAD_CALL(SortKeysDescending)
  OFFLOAD_CALL(SortPairs)
  OFFLOAD_CALL(SortPairsDescending)
};
struct DeviceSegmentedRadixSort {
  OFFLOAD_CALL(SortKeys)
  OFFLOAD_CALL(SortKeysDescending)
  OFFLOAD_CALL(SortPairs)
  OFFLOAD_CALL(SortPairsDescending)
};
struct DeviceSegmentedSort {
  OFFLOAD_CALL(SortKeys)
  OFFLOAD_CALL(SortPairs)
};
struct DeviceMergeSort {
  OFFLOAD_CALL(SortKeys)
  OFFLOAD_CALL(SortPairs)
  OFFLOAD_CALL(StableSortKeys)
  OFFLOAD_CALL(StableSortPairs)
};
struct DeviceSegmentedReduce {
  OFFLOAD_CALL(Sum)
  OFFLOAD_CALL(Min)
  OFFLOAD_CALL(Max)
  OFFLOAD_CALL(Reduce)
};
struct DeviceSelect {
  OFFLOAD_CALL(If)
  OFFLOAD_CALL(Unique)
  OFFLOAD_CALL(Flagged)
};
struct DevicePartition {
  OFFLOAD_CALL(If)
  OFFLOAD_CALL(Flagged)
};
struct DeviceRunLengthEncode {
  OFFLOAD_CALL(Encode)
};
struct DeviceHistogram {
  OFFLOAD_CALL(HistogramEven)
  OFFLOAD_CALL(HistogramRange)
};
#undef OFFLOAD_CALL

} // namespace OFFLOAD_CUB

#undef OFFLOAD_CUB
#undef OFFLOAD_CUB_ERROR

#pragma clang force_cuda_host_device end
