"""Times `threadsift status` on a large copy, made by repeating the topics of a small one.

python benchmarks/status.py SMALL_SQLITE_FILE
"""

import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

TOPICS = 100_000
STRIDE = 10**7  # above any ID in the small copy


def enlarge(connection: sqlite3.Connection) -> None:
    [(topics,)] = connection.execute("SELECT count(*) FROM topic")
    connection.execute("CREATE TEMP TABLE copies (shift INTEGER)")
    connection.executemany("INSERT INTO copies VALUES (?)", [(n * STRIDE,) for n in range(1, TOPICS // topics + 1)])
    for table in ("topic", "post", "label"):
        columns = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])]
        shifted = ", ".join(f"{name} + shift" if name in ("topic_id", "post_id") else name for name in columns)
        connection.execute(f"INSERT INTO {table} SELECT {shifted} FROM copies CROSS JOIN {table}")
    connection.commit()


def main(small: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copy(small, Path(folder) / "large.db")
        with closing(sqlite3.connect(path)) as connection:
            enlarge(connection)
        for _ in range(5):
            started = time.perf_counter()
            shown = subprocess.check_output(["threadsift", "status", "--db", path], text=True)
            print(f"{time.perf_counter() - started:.2f} s {shown.splitlines()[1]}")


if __name__ == "__main__":
    main(sys.argv[1])
