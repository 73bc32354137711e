-- Runs at every start, so that a wrapped_* column has its trigger whichever migration added it.
DO $$
DECLARE
  c record;
BEGIN
  FOR c IN
    SELECT * FROM wrapped_columns w WHERE NOT EXISTS (
      SELECT FROM pg_trigger
      WHERE tgrelid = w.table_name::regclass AND quote_ident(tgname) = w.column_name)
  LOOP
    IF c.column_type <> 'bytea' THEN
      RAISE '%.% must be bytea, or a new master key cannot cover it', c.table_name, c.column_name;
    END IF;
    EXECUTE format(
      'CREATE TRIGGER %2$s BEFORE INSERT OR UPDATE OF %2$s ON %1$s FOR EACH ROW '
      'WHEN (NEW.%2$s IS NOT NULL) EXECUTE FUNCTION hold_catalog_key(%2$L)',
      c.table_name, c.column_name);
  END LOOP;
END
$$;
