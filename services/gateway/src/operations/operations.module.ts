import { Module } from '@nestjs/common';
import { Housekeeping } from './housekeeping.js';
import { OperationsController } from './operations.controller.js';
import { QueueGauges } from './queue-gauges.js';
import { RecordsController } from './records.controller.js';

@Module({ controllers: [RecordsController, OperationsController], providers: [Housekeeping, QueueGauges] })
export class OperationsModule {}
