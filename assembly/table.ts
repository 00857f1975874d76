/** A typed view of a fixed region. It is only an address, so it costs nothing. */
@unmanaged
export class Table<T> {
  @inline get(index: i32): T {
    return load<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()));
  }

  @inline set(index: i32, value: T): void {
    store<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()), value);
  }

  @inline clear(count: i32): void {
    memory.fill(changetype<usize>(this), 0, (<usize>count) << alignof<T>());
  }

  @inline copyFrom(source: Table<T>, count: i32): void {
    memory.copy(changetype<usize>(this), changetype<usize>(source), (<usize>count) << alignof<T>());
  }
}
