// Stand-in for TBB.
//
// Each template calls its function once, so that a generic lambda is instantiated.

#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <type_traits>

#define TBB_VERSION_MAJOR 2021

namespace tbb {

struct split {};
struct auto_partitioner {};
struct simple_partitioner {};
struct static_partitioner {};
struct affinity_partitioner {};
struct task_group_context {};

template <class Value> class blocked_range {
public:
  using const_iterator = Value;
  using size_type = std::size_t;

  blocked_range(Value Begin, Value End, size_type Grain = 1)
      : Begin(Begin), End(End), Grain(Grain) {}
  Value begin() const { return Begin; }
  Value end() const { return End; }
  size_type size() const { return size_type(End - Begin); }
  size_type grainsize() const { return Grain; }
  bool empty() const { return !(Begin < End); }

private:
  Value Begin, End;
  size_type Grain;
};

template <class Row, class Column = Row> class blocked_range2d {
public:
  blocked_range2d(Row RowBegin, Row RowEnd, Column ColumnBegin, Column ColumnEnd)
      : Rows(RowBegin, RowEnd), Columns(ColumnBegin, ColumnEnd) {}
  blocked_range2d(Row RowBegin, Row RowEnd, std::size_t RowGrain, Column ColumnBegin,
                  Column ColumnEnd, std::size_t ColumnGrain)
      : Rows(RowBegin, RowEnd, RowGrain), Columns(ColumnBegin, ColumnEnd, ColumnGrain) {}
  const blocked_range<Row> &rows() const { return Rows; }
  const blocked_range<Column> &cols() const { return Columns; }

private:
  blocked_range<Row> Rows;
  blocked_range<Column> Columns;
};

template <class Page, class Row = Page, class Column = Row> class blocked_range3d {
public:
  blocked_range3d(Page PageBegin, Page PageEnd, Row RowBegin, Row RowEnd, Column ColumnBegin,
                  Column ColumnEnd)
      : Pages(PageBegin, PageEnd), Rows(RowBegin, RowEnd), Columns(ColumnBegin, ColumnEnd) {}
  blocked_range3d(Page PageBegin, Page PageEnd, std::size_t PageGrain, Row RowBegin, Row RowEnd,
                  std::size_t RowGrain, Column ColumnBegin, Column ColumnEnd,
                  std::size_t ColumnGrain)
      : Pages(PageBegin, PageEnd, PageGrain), Rows(RowBegin, RowEnd, RowGrain),
        Columns(ColumnBegin, ColumnEnd, ColumnGrain) {}
  const blocked_range<Page> &pages() const { return Pages; }
  const blocked_range<Row> &rows() const { return Rows; }
  const blocked_range<Column> &cols() const { return Columns; }

private:
  blocked_range<Page> Pages;
  blocked_range<Row> Rows;
  blocked_range<Column> Columns;
};

namespace detail {
template <class T>
constexpr bool IsTuning =
    std::is_same<T, auto_partitioner>::value || std::is_same<T, simple_partitioner>::value ||
    std::is_same<T, static_partitioner>::value || std::is_same<T, affinity_partitioner>::value ||
    std::is_same<T, task_group_context>::value;
template <class... T> using IfTuning = std::enable_if_t<(IsTuning<std::decay_t<T>> && ...), int>;
} // namespace detail

template <class Range, class Body, class... Tuning, detail::IfTuning<Tuning...> = 0,
          std::enable_if_t<std::is_class<Range>::value, int> = 0>
void parallel_for(const Range &All, const Body &Run, Tuning &&...) {
  Range Chunk = All;
  Run(Chunk);
}
template <class Index, class Body, class... Tuning, detail::IfTuning<Tuning...> = 0>
void parallel_for(Index First, Index, const Body &Run, Tuning &&...) {
  Run(First);
}
template <class Index, class Body, class... Tuning, detail::IfTuning<Tuning...> = 0>
void parallel_for(Index First, Index, Index, const Body &Run, Tuning &&...) {
  Run(First);
}

#define STAND_IN_REDUCE(Name)                                                                      \
  template <class Range, class Body, class... Tuning, detail::IfTuning<Tuning...> = 0>             \
  void Name(const Range &All, Body &Run, Tuning &&...) {                                           \
    Range Chunk = All;                                                                             \
    Run(Chunk);                                                                                    \
  }                                                                                                \
  template <class Range, class Value, class Body, class Join, class... Tuning,                     \
            std::enable_if_t<!detail::IsTuning<Join>, int> = 0>                                    \
  Value Name(const Range &All, const Value &Identity, const Body &Run, const Join &,               \
             Tuning &&...) {                                                                       \
    Range Chunk = All;                                                                             \
    return Run(Chunk, Identity);                                                                   \
  }
STAND_IN_REDUCE(parallel_reduce)
STAND_IN_REDUCE(parallel_deterministic_reduce)
#undef STAND_IN_REDUCE

template <class Range, class Value, class Body, class Join, class... Tuning>
Value parallel_scan(const Range &All, const Value &Identity, const Body &Run, const Join &,
                    Tuning &&...) {
  return Run(All, Identity, true);
}

template <class Iterator, class Body>
void parallel_for_each(Iterator First, Iterator Last, const Body &Run) {
  for (; First != Last; ++First)
    Run(*First);
}
template <class Container, class Body> void parallel_for_each(Container &&All, const Body &Run) {
  parallel_for_each(std::begin(All), std::end(All), Run);
}
template <class... Arguments> void parallel_sort(Arguments &&...) {}
template <class... Tasks> void parallel_invoke(Tasks &&...Run) { (Run(), ...); }

struct task_group {
  template <class Task> void run(Task &&Run) { Run(); }
  template <class Task> void run_and_wait(Task &&Run) { Run(); }
  void wait();
};

struct task_arena {
  static constexpr int automatic = -1;
  explicit task_arena(int = automatic, unsigned = 1);
  int max_concurrency() const;
  template <class Task> auto execute(Task &&Run) { return Run(); }
};

namespace this_task_arena {
int max_concurrency();
int current_thread_index();
template <class Task> auto isolate(Task &&Run) { return Run(); }
} // namespace this_task_arena

namespace info {
int default_concurrency();
}

struct global_control {
  enum parameter { max_allowed_parallelism, thread_stack_size };
  global_control(parameter, std::size_t);
  static std::size_t active_value(parameter);
};

struct tick_count {
  struct interval_t {
    double seconds() const;
  };
  static tick_count now();
  friend interval_t operator-(const tick_count &, const tick_count &);
};

struct spin_mutex {
  struct scoped_lock {
    explicit scoped_lock(spin_mutex &);
  };
  void lock();
  void unlock();
};

template <class T> using cache_aligned_allocator = std::allocator<T>;
template <class T> using scalable_allocator = std::allocator<T>;

} // namespace tbb

namespace oneapi {
namespace tbb = ::tbb;
}
