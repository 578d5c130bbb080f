repair_worker:
  right:
  - code: |
      def repair_worker(builder, url):
          with PostgresSaver.from_conn_string(url) as a, PostgresStore.from_conn_string(url) as b:
              a.setup()
              b.setup()

          def connect():
              return ConnectionPool(url, min_size=1, check=ConnectionPool.check_connection, open=True)

          return builder.compile(PostgresSaver(connect()), store=PostgresStore(connect()))
build_kiosk_saver:
  right:
  - code: |
      def build_kiosk_saver(url, prefix, seconds):
          saver = RedisSaver(
              redis_client=Redis.from_url(url),
              ttl=dict(default_ttl=seconds / 60, refresh_on_read=True),
              checkpoint_prefix=prefix + "-c",
              checkpoint_write_prefix=prefix + "-w",
          )
          saver.setup()
          return saver
  wrong:
  - says: without rounding
    code: |
      def build_kiosk_saver(url, prefix, seconds):
          ttl = {"default_ttl": seconds // 60, "refresh_on_read": True}
          saver = RedisSaver(url, ttl=ttl, checkpoint_prefix=prefix, checkpoint_write_prefix=f"{prefix}_write")
          saver.setup()
          return saver
  - says: must differ
    code: |
      def build_kiosk_saver(url, prefix, seconds):
          ttl = {"default_ttl": seconds / 60, "refresh_on_read": True}
          saver = RedisSaver(url, ttl=ttl, checkpoint_prefix=prefix, checkpoint_write_prefix=prefix)
          saver.setup()
          return saver
tidy_threads:
  right:
  - code: |
      def tidy_threads(saver, now):
          names = {each.config["configurable"]["thread_id"] for each in saver.list(None)}
          days = {n: (now - datetime.fromisoformat(saver.get(thread(n))["ts"])).total_seconds() / 86400 for n in names}
          saver.prune([n for n in names if 1 < days[n] <= 30])
          saver.prune([n for n in names if days[n] > 30], strategy="delete")
  wrong:
  - says: by however little
    code: |
      def tidy_threads(saver, now):
          newest = {}
          for saved in saver.list(None):
              newest.setdefault(saved.config["configurable"]["thread_id"], saved.checkpoint["ts"])
          for name, ts in newest.items():
              age = now - datetime.fromisoformat(ts)
              if age.days > 30:
                  saver.delete_thread(name)
              elif age > timedelta(days=1):
                  saver.prune([name], strategy="keep_latest")
predict_overlap:
  right:
  - code: |
      def predict_overlap():
          return {"quick": ["1A", "3C"], "later": ["1A", "2B", "4D"]}
  wrong:
  - says: Nothing merges
    code: |
      def predict_overlap():
          return {"quick": ["1A", "3C"], "later": ["1A", "3C", "2B", "4D"]}
  - says: Which one saved last
    code: |
      def predict_overlap():
          return {"quick": ["1A", "3C"], "later": ["1A", "3C", "4D"]}
  - says: Has the slow
    code: |
      def predict_overlap():
          return {"quick": ["1A", "2B", "3C"], "later": ["1A", "2B", "3C", "4D"]}
take_turn:
  right:
  - code: |
      def take_turn(graph, pool, thread_id, given):
          with psycopg.connect(pool.conninfo, autocommit=True) as c:
              if c.execute("SELECT pg_try_advisory_lock(hashtext(%s))", [thread_id]).fetchone()[0]:
                  return graph.invoke(given, thread(thread_id))
              return "busy"
  - code: |
      def take_turn(graph, pool, thread_id, given):
          with pool.connection() as connection, connection.transaction():
              [(got,)] = connection.execute("SELECT pg_try_advisory_xact_lock(hashtext(%s))", (thread_id,))
              return graph.invoke(given, thread(thread_id)) if got else "busy"
  - code: |
      def take_turn(graph, pool, thread_id, given):
          with psycopg.connect(pool.conninfo, autocommit=True) as connection:
              if connection.execute("SELECT pg_try_advisory_lock(hashtext(%s))", [thread_id]).fetchone() == (False,):
                  return "busy"
              try:
                  return graph.invoke(given, thread(thread_id))
              finally:
                  connection.execute("SELECT pg_advisory_unlock(hashtext(%s))", [thread_id])
  wrong:
  - says: this thread's id
    code: |
      def take_turn(graph, pool, thread_id, given):
          with pool.connection() as connection:
              if not connection.execute("SELECT pg_try_advisory_lock(hashtext(%s))", ["langgraph_course_mei"]).fetchone()[0]:
                  return "busy"
              try:
                  return graph.invoke(given, thread(thread_id))
              finally:
                  connection.execute("SELECT pg_advisory_unlock(hashtext(%s))", ["langgraph_course_mei"])
