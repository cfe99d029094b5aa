#include "analyzer/driver/Threads.h"

#include <atomic>
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <thread>
#include <vector>

namespace offload::driver {

namespace {

rlim_t addressSpace() {
  rlimit Limit{};
  getrlimit(RLIMIT_AS, &Limit);
  return Limit.rlim_cur;
}

/// Only the pages that are used cost memory, unless a login node limits the address space.
size_t stackBytes() { return std::min<rlim_t>(rlim_t{512} << 20, addressSpace() / 32); }

/// Under such a limit, most of the room is left for the heap.
size_t mostThreads() { return addressSpace() / stackBytes() / 8; }

} // namespace

void runWithLargeStacks(llvm::function_ref<void()> Body) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, stackBytes());
  pthread_setattr_default_np(&Attributes);
  pthread_attr_destroy(&Attributes);
  // Else the heap of a thread grows a page at a time, with a system call for each.
  mallopt(M_TOP_PAD, 32 << 20);
  std::thread(Body).join();
}

void forEachInParallel(size_t Count, unsigned Jobs, llvm::function_ref<void(size_t)> Body) {
  std::atomic<size_t> Next = 0;
  const auto Work = [&] {
    for (size_t I = Next++; I < Count; I = Next++)
      Body(I);
  };
  std::vector<std::jthread> Helpers;
  while (Helpers.size() + 1 < std::min<size_t>({Jobs, Count, mostThreads()}))
    Helpers.emplace_back(Work);
  Work();
}

} // namespace offload::driver
