import { sqlMigration } from './sql-migration.js';

export const Access = sqlMigration('Access1798848000002', ``);
