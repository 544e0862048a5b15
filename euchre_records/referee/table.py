from euchre_records.referee.judging import Table as Table
