// Stand-in for Thrust.
//
// Pointers, containers, tuples and iterators. The models give them their meaning.

#pragma once

#include <cstddef>
#include <iosfwd>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#pragma clang force_cuda_host_device begin

#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#define STAND_IN_BOTH __host__ __device__
#define THRUST_VERSION 200000

namespace thrust {

struct use_default {};

// The members of every iterator.
#define STAND_IN_ITERATOR(Self, Value, Reference)                                                  \
  using value_type = Value;                                                                        \
  using reference = Reference;                                                                     \
  using pointer = value_type *;                                                                    \
  using difference_type = std::ptrdiff_t;                                                          \
  using iterator_category = std::random_access_iterator_tag;                                       \
  STAND_IN_BOTH reference operator*() const;                                                       \
  STAND_IN_BOTH reference operator[](difference_type) const;                                       \
  STAND_IN_BOTH Self &operator++();                                                                \
  STAND_IN_BOTH Self &operator--();                                                                \
  STAND_IN_BOTH Self operator++(int);                                                              \
  STAND_IN_BOTH Self operator--(int);                                                              \
  STAND_IN_BOTH Self &operator+=(difference_type);                                                 \
  STAND_IN_BOTH Self &operator-=(difference_type);                                                 \
  STAND_IN_BOTH Self operator+(difference_type) const;                                             \
  STAND_IN_BOTH Self operator-(difference_type) const;                                             \
  friend STAND_IN_BOTH difference_type operator-(const Self &, const Self &);                      \
  friend STAND_IN_BOTH bool operator==(const Self &, const Self &);                                \
  friend STAND_IN_BOTH bool operator!=(const Self &, const Self &);                                \
  friend STAND_IN_BOTH bool operator<(const Self &, const Self &);

template <class Iterator> using iterator_traits = std::iterator_traits<Iterator>;
template <class Iterator> struct iterator_value {
  using type = typename std::iterator_traits<Iterator>::value_type;
};
template <class Iterator> struct iterator_difference {
  using type = std::ptrdiff_t;
};
template <class Iterator> STAND_IN_BOTH std::ptrdiff_t distance(Iterator, Iterator);
template <class Iterator, class Steps> STAND_IN_BOTH void advance(Iterator &, Steps);
template <class T> STAND_IN_BOTH void swap(T &, T &);

template <class T> class device_ptr;

template <class T> class device_reference {
public:
  using value_type = std::remove_cv_t<T>;
  device_reference(const device_reference &) = default;
  STAND_IN_BOTH operator value_type() const;
  STAND_IN_BOTH device_ptr<T> operator&() const;
  STAND_IN_BOTH device_reference &operator=(const device_reference &);
  STAND_IN_BOTH device_reference &operator=(const value_type &);
  STAND_IN_BOTH device_reference &operator+=(const value_type &);
  STAND_IN_BOTH device_reference &operator-=(const value_type &);
  STAND_IN_BOTH device_reference &operator*=(const value_type &);
  STAND_IN_BOTH device_reference &operator/=(const value_type &);
  STAND_IN_BOTH device_reference &operator++();
  STAND_IN_BOTH value_type operator++(int);

private:
  T *Address;
};

template <class T> class device_ptr {
public:
  STAND_IN_ITERATOR(device_ptr, std::remove_cv_t<T>, device_reference<T>)
  STAND_IN_BOTH device_ptr();
  STAND_IN_BOTH explicit device_ptr(T *);
  template <class Other> STAND_IN_BOTH device_ptr(const device_ptr<Other> &);
  STAND_IN_BOTH T *get() const;

private:
  T *Address;
};

template <class T> STAND_IN_BOTH T *raw_pointer_cast(T *);
template <class T> STAND_IN_BOTH T *raw_pointer_cast(device_ptr<T>);
template <class T> STAND_IN_BOTH device_ptr<T> device_pointer_cast(T *);
template <class T> device_ptr<T> device_malloc(std::size_t);
template <class T> void device_free(device_ptr<T>);

namespace detail {
template <class Iterator> using Reference = typename std::iterator_traits<Iterator>::reference;
template <class Iterator> using Value = typename std::iterator_traits<Iterator>::value_type;

template <class T> struct Unwrapped {
  using type = T;
};
template <class T> struct Unwrapped<device_reference<T>> {
  using type = T &;
};
/// What a function is given for an element.
template <class Iterator> using Element = typename Unwrapped<Reference<Iterator>>::type;
template <class T> STAND_IN_BOTH T some();

template <class Pointer> class normal_iterator {
public:
  STAND_IN_ITERATOR(normal_iterator, Value<Pointer>, Reference<Pointer>)
  STAND_IN_BOTH normal_iterator();
  template <class Other> STAND_IN_BOTH normal_iterator(const normal_iterator<Other> &);
  STAND_IN_BOTH const Pointer &base() const;

private:
  Pointer Address;
};
} // namespace detail

template <class Iterator> struct reverse_iterator {
  STAND_IN_ITERATOR(reverse_iterator, detail::Value<Iterator>, detail::Reference<Iterator>)
  STAND_IN_BOTH explicit reverse_iterator(Iterator);
};

template <class T, class Allocator> class host_vector;
template <class T, class Allocator> class device_vector;

#define STAND_IN_VECTOR(Self, Pointer, ConstPointer)                                               \
  template <class T, class Allocator = std::allocator<T>> class Self {                             \
  public:                                                                                          \
    using value_type = T;                                                                          \
    using size_type = std::size_t;                                                                 \
    using pointer = Pointer;                                                                       \
    using iterator = detail::normal_iterator<Pointer>;                                             \
    using const_iterator = detail::normal_iterator<ConstPointer>;                                  \
    using reference = detail::Reference<Pointer>;                                                  \
    using const_reference = detail::Reference<ConstPointer>;                                       \
    template <class It> using IfIterator = std::enable_if_t<!std::is_integral<It>::value, int>;    \
    template <class Other> using IfVector = typename Other::const_iterator *;                      \
    Self();                                                                                        \
    explicit Self(size_type);                                                                      \
    Self(size_type, const T &);                                                                    \
    Self(const Self &);                                                                            \
    Self(Self &&);                                                                                 \
    Self(std::initializer_list<T>);                                                                \
    template <class Other, IfVector<Other> = nullptr> Self(const Other &);                         \
    template <class It, IfIterator<It> = 0> Self(It, It);                                          \
    ~Self();                                                                                       \
    Self &operator=(const Self &);                                                                 \
    Self &operator=(Self &&);                                                                      \
    template <class Other, IfVector<Other> = nullptr> Self &operator=(const Other &);              \
    void assign(size_type, const T &);                                                             \
    template <class It, IfIterator<It> = 0> void assign(It, It);                                   \
    size_type size() const;                                                                        \
    size_type capacity() const;                                                                    \
    bool empty() const;                                                                            \
    void resize(size_type);                                                                        \
    void resize(size_type, const T &);                                                             \
    void reserve(size_type);                                                                       \
    void shrink_to_fit();                                                                          \
    void clear();                                                                                  \
    void push_back(const T &);                                                                     \
    void pop_back();                                                                               \
    void swap(Self &);                                                                             \
    iterator erase(iterator, iterator);                                                            \
    template <class It, IfIterator<It> = 0> void insert(iterator, It, It);                         \
    Pointer data();                                                                                \
    ConstPointer data() const;                                                                     \
    iterator begin(), end();                                                                       \
    const_iterator begin() const, end() const, cbegin() const, cend() const;                       \
    reverse_iterator<iterator> rbegin(), rend();                                                   \
    reference operator[](size_type), front(), back();                                              \
    const_reference operator[](size_type) const, front() const, back() const;                      \
                                                                                                   \
  private:                                                                                         \
    T *Storage[3];                                                                                 \
  };
STAND_IN_VECTOR(host_vector, T *, const T *)
STAND_IN_VECTOR(device_vector, device_ptr<T>, device_ptr<const T>)
#undef STAND_IN_VECTOR

template <class First, class Second> struct pair {
  using first_type = First;
  using second_type = Second;
  pair() = default;
  STAND_IN_BOTH pair(const First &Left, const Second &Right) : first(Left), second(Right) {}
  First first;
  Second second;
};
template <class First, class Second>
STAND_IN_BOTH pair<First, Second> make_pair(First Left, Second Right) {
  return {Left, Right};
}

namespace detail {
template <class... Each> struct Members {};
template <class Last> struct Members<Last> {
  std::conditional_t<std::is_reference<Last>::value, void *, Last> Head;
};
template <class First, class... Rest> struct Members<First, Rest...> : Members<First> {
  Members<Rest...> Tail;
};
} // namespace detail

template <class... Each> struct tuple {
  STAND_IN_BOTH tuple();
  STAND_IN_BOTH tuple(const Each &...);
  template <class... Other> STAND_IN_BOTH tuple(const tuple<Other...> &);
  tuple(const tuple &) = default;
  STAND_IN_BOTH tuple &operator=(const tuple &);
  template <class... Other> STAND_IN_BOTH tuple &operator=(const tuple<Other...> &);
  template <int Index> STAND_IN_BOTH __type_pack_element<Index, Each...> &get();
  template <int Index> STAND_IN_BOTH const __type_pack_element<Index, Each...> &get() const;
  detail::Members<Each...> Storage;
};
template <int Index, class... Each>
STAND_IN_BOTH __type_pack_element<Index, Each...> &get(tuple<Each...> &);
template <int Index, class... Each>
STAND_IN_BOTH const __type_pack_element<Index, Each...> &get(const tuple<Each...> &);
template <class... Each> STAND_IN_BOTH tuple<Each...> make_tuple(const Each &...);
template <class... Each> STAND_IN_BOTH tuple<Each &...> tie(Each &...);

template <class T, class... Unused> struct counting_iterator {
  STAND_IN_ITERATOR(counting_iterator, T, T)
  STAND_IN_BOTH counting_iterator();
  STAND_IN_BOTH explicit counting_iterator(T);
};
template <class T, class... Unused> struct constant_iterator {
  STAND_IN_ITERATOR(constant_iterator, T, T)
  STAND_IN_BOTH constant_iterator(const T &, std::ptrdiff_t = 0);
};
template <class Unused = use_default> struct discard_iterator {
  STAND_IN_ITERATOR(discard_iterator, int, int &)
  STAND_IN_BOTH discard_iterator(std::ptrdiff_t = 0);
};
template <class Function, class Iterator, class... Unused> struct transform_iterator {
  using Result = decltype(std::declval<Function &>()(detail::some<detail::Element<Iterator>>()));
  STAND_IN_ITERATOR(transform_iterator, std::decay_t<Result>, Result)
  STAND_IN_BOTH transform_iterator(Iterator, Function Map) { (void)sizeof(use(Map)); }
  static STAND_IN_BOTH auto use(Function &Map) {
    return Map(detail::some<detail::Element<Iterator>>()), 0;
  }
};
template <class Elements, class Indices> struct permutation_iterator {
  STAND_IN_ITERATOR(permutation_iterator, detail::Value<Elements>, detail::Reference<Elements>)
  STAND_IN_BOTH permutation_iterator(Elements, Indices);
};
template <class Iterators> struct zip_iterator;
template <class... Each> struct zip_iterator<tuple<Each...>> {
  STAND_IN_ITERATOR(zip_iterator, tuple<detail::Value<Each>...>, tuple<detail::Element<Each>...>)
  STAND_IN_BOTH zip_iterator(tuple<Each...>);
};
#undef STAND_IN_ITERATOR

template <class T> STAND_IN_BOTH counting_iterator<T> make_counting_iterator(T);
template <class T> STAND_IN_BOTH constant_iterator<T> make_constant_iterator(T, std::ptrdiff_t = 0);
STAND_IN_BOTH discard_iterator<> make_discard_iterator(std::ptrdiff_t = 0);
template <class Iterator> STAND_IN_BOTH reverse_iterator<Iterator> make_reverse_iterator(Iterator);
template <class Iterator, class Function>
STAND_IN_BOTH transform_iterator<Function, Iterator> make_transform_iterator(Iterator Base,
                                                                             Function Map) {
  return {Base, Map};
}
template <class Elements, class Indices>
STAND_IN_BOTH permutation_iterator<Elements, Indices> make_permutation_iterator(Elements, Indices);
template <class... Each>
STAND_IN_BOTH zip_iterator<tuple<Each...>> make_zip_iterator(tuple<Each...>);
template <class First, class Second, class... Rest>
STAND_IN_BOTH zip_iterator<tuple<First, Second, Rest...>> make_zip_iterator(First, Second, Rest...);

} // namespace thrust

#pragma clang force_cuda_host_device end
