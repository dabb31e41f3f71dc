"""Language models. What one writes is data: a form that becomes a Brief, or steps that become a blueprint."""
